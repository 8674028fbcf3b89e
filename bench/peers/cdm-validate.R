# CDM's din.validate.qmatrix. Argument: a JSON list of classes, each with `answers` and `q`.
# Prints the seconds and the proposed Q-matrices, as JSON.
suppressMessages(library(CDM))
classes <- jsonlite::fromJSON(commandArgs(trailingOnly = TRUE)[1], simplifyDataFrame = FALSE)
time <- system.time(invisible(capture.output(found <- lapply(classes, function(class) {
  colnames(class$answers) <- paste0("item", seq_len(ncol(class$answers)))
  unname(as.matrix(din.validate.qmatrix(din(class$answers, class$q, progress = FALSE), print = FALSE)$q.matrix.prop))
}))))
cat(jsonlite::toJSON(list(seconds = time[["elapsed"]], found = found), auto_unbox = TRUE))
