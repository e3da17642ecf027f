// Everything that the browser half does.
import type { Feature } from '../services/Graph.ts'
import * as Canvas from './canvas/features.tsx'
import * as Cards from './Cards.tsx'
import * as Settings from './settings/features.tsx'
import { repair } from './repair/feature.tsx'
import { exportButton } from './export/feature.tsx'
import { inlineCards } from './transcript/feature.tsx'
import { undrawnCards } from './transcript/undrawn.ts'
import * as Caller from './transport/Caller.ts'
import * as Page from './ui/page.ts'

export const FEATURES: readonly Feature[] = [
  ...Page.features,
  Caller.feature,
  ...Cards.features,
  repair,
  inlineCards,
  undrawnCards,
  ...Canvas.features,
  ...Settings.features,
  exportButton,
]
