// The checker's thread: answers each source with its findings.
import { parentPort } from 'node:worker_threads'
import type { CardSource } from '../contract/source.ts'
import { type AddedExports, check } from './check.ts'

parentPort!.on('message', ({ source, cdn, added }: { source: CardSource; cdn: boolean; added: AddedExports }) =>
  parentPort!.postMessage(check(source, cdn, added).findings),
)
