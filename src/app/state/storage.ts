/** Storage throws in a frame whose host blocks it, or when it is full. The page goes on without it. */
export function withStorage<Result>(act: (storage: Storage) => Result): Result | undefined {
  try {
    return act(localStorage);
  } catch {
    return undefined;
  }
}
