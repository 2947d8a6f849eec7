export class Listeners<T = void> {
  private readonly all = new Set<(value: T) => void>();

  /** Returns what removes it again. */
  add(listener: (value: T) => void): () => void {
    this.all.add(listener);
    return () => void this.all.delete(listener);
  }

  tell(value: T): void {
    for (const listener of [...this.all]) listener(value);
  }
}
