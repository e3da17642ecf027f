// Checks the text in the reader's source editor.
import * as Effect from 'effect/Effect'
import { CheckSource } from '../../contract/calls/editor.ts'
import { isError } from '../../contract/finding.ts'
import { type Feature, feature } from '../../services/Graph.ts'
import { Checker } from '../Checker.ts'
import { Router } from '../transport/Router.ts'

const MOST_FINDINGS = 100

const start = Effect.gen(function* () {
  const checker = yield* Checker
  yield* (yield* Router).serve(CheckSource, ({ chat, source }) =>
    Effect.map(checker.findings(source, chat), findings =>
      findings
        .toSorted((a, b) => Number(isError(b)) - Number(isError(a)))
        .slice(0, MOST_FINDINGS)
        .map(({ file, line, column, rule, severity, message, fix }) => ({ file, line, column, rule, severity, message, fix })),
    ),
  )
})

export const checkingEdits: Feature = feature({ name: 'findings in the editor', needs: [Router, Checker], start })
