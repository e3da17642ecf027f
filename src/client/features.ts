// Everything that the browser half does.
import type { Feature } from '../services/Graph.ts'
import * as Asking from './asking/features.tsx'
import * as Attachments from './attachments/features.tsx'
import * as Inspection from './inspection/features.tsx'
import * as Canvas from './canvas/features.tsx'
import * as Chunks from './chunks.ts'
import * as Cards from './Cards.tsx'
import * as Settings from './settings/features.tsx'
import * as Sharing from './sharing/features.tsx'
import * as State from './state/features.tsx'
import * as Repair from './repair/features.tsx'
import * as Export from './export/features.tsx'
import * as Transcript from './transcript/features.tsx'
import { justWrittenCards } from './transcript/justWritten.ts'
import * as Caller from './Caller.ts'
import * as Page from './ui/page.ts'

export const FEATURES: readonly Feature[] = [
  ...Page.features,
  Caller.feature,
  Chunks.feature,
  ...Cards.features,
  ...State.features,
  ...Repair.features,
  ...Transcript.features,
  justWrittenCards,
  ...Canvas.features,
  ...Settings.features,
  ...Export.features,
  ...Sharing.features,
  ...Attachments.features,
  ...Inspection.features,
  ...Asking.features,
]
