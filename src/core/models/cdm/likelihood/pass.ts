/** Forward-backward on one group's sequences, in two halves so that proficiency can join them. */
export interface Pass {
  /** Called when the parameters have changed. */
  begin(): void;
  /**
   * Writes the likelihood of the sequence's answers from each starting class into `evidence`, up to a
   * factor whose logarithm it returns.
   */
  backward(sequence: number, evidence: Float64Array): number;
  /** Goes back to a sequence that was passed since `begin`, and writes its evidence again. */
  recall(sequence: number, evidence: Float64Array): void;
  /** Adds the expected counts of the sequence last passed or recalled. It may overwrite `posterior`. */
  forward(sequence: number, posterior: Float64Array): void;
  /** Called after the last sequence. */
  end(): void;
}
