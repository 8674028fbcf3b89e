# The additive factors model by glm. Argument: a DataShop student-step export.
# Prints the seconds, the log-likelihood, AIC and BIC.
steps <- read.delim(commandArgs(trailingOnly = TRUE)[1], check.names = FALSE, quote = "", colClasses = "character")
steps <- steps[order(steps[["First Transaction Time"]]), ]
needs <- strsplit(steps[["KC (Default)"]], "~~")
skills <- unique(unlist(needs))
q <- t(sapply(needs, function(own) as.numeric(skills %in% own)))
right <- steps[["First Attempt"]] == "correct"
student <- factor(steps[["Anon Student Id"]])
before <- q * apply(q, 2, function(used) ave(used, student, FUN = cumsum) - used)
time <- system.time(
  fit <- suppressWarnings(glm(right ~ student + q + before, family = binomial, control = list(epsilon = 1e-10, maxit = 100)))
)
cat(time[["elapsed"]], format(c(logLik(fit), AIC(fit), BIC(fit)), digits = 10), "\n")
