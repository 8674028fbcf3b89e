/** Forward-backward on one group's chains, in two halves so that proficiency can join them. */
export interface Pass {
  /** Called when the parameters have changed. */
  begin(): void;
  /**
   * Writes the likelihood of the chain's answers from each starting class into `evidence`, up to a
   * factor whose logarithm it returns.
   */
  backward(chain: number, evidence: Float64Array): number;
  /** Goes back to a chain that was passed since `begin`, and writes its evidence again. */
  recall(chain: number, evidence: Float64Array): void;
  /** Adds the expected counts of the chain last passed or recalled. It may overwrite `posterior`. */
  forward(chain: number, posterior: Float64Array): void;
  /** Called after the last chain. */
  end(): void;
}
