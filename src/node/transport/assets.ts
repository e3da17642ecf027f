// Serves the scripts that the page loads on demand.
import * as Effect from 'effect/Effect'
import { ReadAsset, ReadChunk, ReadFrameTool } from '../../contract/calls/assets.ts'
import * as Graph from '../../services/Graph.ts'
import { readAsset, readDist } from '../../assets/dist.ts'
import { Router } from './Router.ts'

export const feature: Graph.Feature = Graph.feature({
  name: 'assets',
  needs: [Router],
  start: Effect.flatMap(Router, router =>
    Effect.all([
      router.serve(ReadAsset, ({ name }) => readAsset(name)),
      router.serve(ReadFrameTool, ({ name }) => readAsset(name)),
      router.serve(ReadChunk, ({ name }) => readDist(`page/${name}`)),
    ]),
  ),
})
