// What is wrong with a value that a schema refused, in one line.
import * as ParseResult from 'effect/ParseResult'

const MOST_CHARACTERS = 300

/** It is cut short, because it quotes the value, which may be huge. */
export const problemOf = (error: ParseResult.ParseError): string =>
  ParseResult.ArrayFormatter.formatErrorSync(error)
    .map(issue => (issue.path.length > 0 ? `${issue.path.join('.')}: ${issue.message}` : issue.message))
    .join('; ')
    .slice(0, MOST_CHARACTERS)
