// Serves the scripts that the page loads on demand.
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import * as Effect from 'effect/Effect'
import { ReadAsset } from '../../contract/calls/assets.ts'
import { failed } from '../../contract/errors.ts'
import * as Graph from '../../services/Graph.ts'
import { PACKAGE_ROOT } from '../packageRoot.ts'
import { Router } from './Router.ts'

export const feature: Graph.Feature = Graph.feature({
  name: 'assets',
  needs: [Router],
  start: Effect.flatMap(Router, router =>
    router.serve(ReadAsset, ({ name }) =>
      Effect.tryPromise({
        try: () => readFile(join(PACKAGE_ROOT, 'dist', 'assets', `${name}.js`), 'utf8'),
        catch: cause => failed('ASSET_MISSING', `The plugin's ${name} script cannot be read. Install it again. ${String(cause)}`),
      }),
    ),
  ),
})
