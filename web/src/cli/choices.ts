import { InvalidArgumentError, Option } from 'commander';

/** A flag that takes one of some words, in any letter case. */
export function oneOf(flags: string, help: string, words: string[]): Option {
  return new Option(flags, help).choices(words).argParser((text) => {
    const word = text.trim().toLowerCase().replace('gray', 'grey').replace('center', 'centre');
    if (!words.includes(word)) throw new InvalidArgumentError(`Use ${words.join(', ')}.`);
    return word;
  });
}

/** The parser of a flag that may be repeated. */
export function collect<Value>(parse: (text: string) => Value): (text: string, earlier?: Value[]) => Value[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}
