/** Tells any number of listeners that something has happened. */
export class Signal<Value = void> {
    private readonly listeners = new Set<(value: Value) => void>();

    /** Returns a function that stops the listening. */
    listen(listener: (value: Value) => void): () => void {
        this.listeners.add(listener);
        return () => this.listeners.delete(listener);
    }

    send(value: Value): void {
        for (const listener of [...this.listeners]) listener(value);
    }
}
