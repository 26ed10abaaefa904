// The regular endings of English, by spelling alone. Most of the forms are not words: look them up in a list.

export interface Inflections {
  readonly s: readonly string[];
  readonly ed: readonly string[];
  readonly ing: readonly string[];
}

export function inflectionsOf(word: string): Inflections {
  if (/[^aeiou]y$/.test(word)) {
    const stem = word.slice(0, -1);
    return { s: [`${stem}ies`, `${word}s`], ed: [`${stem}ied`], ing: [`${word}ing`] };
  }
  const stems = stemsOf(word);
  return {
    s: sFormsOf(word),
    ed: stems.map((stem) => `${stem}ed`),
    ing: [...stems, ...ingOnlyStemsOf(word)].map((stem) => `${stem}ing`),
  };
}

function sFormsOf(word: string): string[] {
  if (/[sxz]$/.test(word)) return [`${word}es`, `${word}${word.at(-1)}es`];
  return /([cs]h|o)$/.test(word) ? [`${word}es`, `${word}s`] : [`${word}s`];
}

function stemsOf(word: string): string[] {
  if (word.endsWith('e')) return [word.slice(0, -1)];
  if (word.endsWith('c')) return [word, `${word}k`];
  const doubled = word + word.at(-1);
  if (/^[^aeiouy]*[aeiouy][^aeiouwxy]$/.test(word)) return [doubled];
  // In a longer word, doubling depends on the stress.
  return /[aeiou][^aeiouwxy]$/.test(word) ? [word, doubled] : [word];
}

function ingOnlyStemsOf(word: string): string[] {
  if (word.endsWith('ie')) return [`${word.slice(0, -2)}y`];
  return /[eoy]e$/.test(word) ? [word] : [];
}

/** The words that are not just another word of the list with -s, -ed or -ing. */
export function baseForms(words: ReadonlySet<string>): Set<string> {
  const bases = new Set(words);
  for (const word of words) {
    const { s, ed, ing } = inflectionsOf(word);
    const participles = ing.filter((form) => words.has(form));
    // With no -ing form it is not a verb (FEE, FEED), and an -ing form with a plural is a noun (EVENING).
    const pasts = participles.length > 0 ? ed : [];
    for (const form of [...s, ...pasts, ...participles.filter((form) => !words.has(`${form}s`))]) bases.delete(form);
  }
  return bases;
}
