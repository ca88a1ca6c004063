// Turns errors and the engine's messages into texts for the maker.

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const messageOf = (error: unknown): string => error instanceof Error ? error.message : String(error);
