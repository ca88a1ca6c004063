// Finds the sections of the manual that have all the words of a query.

/** The text below one heading. build.mjs writes these into search.json. */
export interface Section {
    page: string;
    heading: string;
    address: string;
    text: string;
}

export interface Match {
    section: Section;
    /** A short part of the text, in which the pieces at odd indices are the words that were found. */
    excerpt: string[];
}

const mostMatches = 30, excerptBefore = 60, excerptLength = 220;

/** A word is found where it starts a word of the text, so "jump" finds "jumps" and "wall_jump". */
function patternOf(words: string[]): RegExp {
    const escaped = words.map(word => word.replace(/[.*+?^${}()|[\]\\]/g, '\\$&'));
    return new RegExp(`(?<![a-z])(${escaped.join('|')})`, 'gi');
}

export function search(sections: Section[], query: string): Match[] {
    const words = query.split(/\s+/).filter(Boolean), patterns = words.map(word => patternOf([word]));
    const phrase = patternOf([words.join(' ')]), anyWord = patternOf(words);
    const scoreOf = ({page, heading, text}: Section, pattern: RegExp): number => {
        const count = (where: string): number => where.match(pattern)?.length ?? 0;
        // A heading says most about a section, and a word's tenth mention in the text says little more than its third.
        return 6 * Math.sign(count(heading)) + 2 * Math.sign(count(page)) + Math.log2(1 + count(text));
    };
    const scored = sections.flatMap(section => {
        const scores = patterns.map(pattern => scoreOf(section, pattern));
        if (scores.length === 0 || scores.includes(0)) return [];
        return [{section, score: scores.reduce((sum, score) => sum + score, 2 * scoreOf(section, phrase))}];
    });
    return scored.sort((one, other) => other.score - one.score).slice(0, mostMatches).map(({section}) => {
        const {text} = section, exact = text.search(phrase), found = exact >= 0 ? exact : text.search(anyWord);
        const start = text.lastIndexOf(' ', found - excerptBefore) + 1, end = start + excerptLength;
        const excerpt = `${start > 0 ? '…' : ''}${text.slice(start, end)}${end < text.length ? '…' : ''}`;
        return {section, excerpt: excerpt.split(anyWord)};
    });
}
