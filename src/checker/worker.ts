// The checker's thread: answers each source with its findings.
import { parentPort } from 'node:worker_threads'
import type { CardSource } from '../contract/source.ts'
import { check } from './check.ts'

parentPort!.on('message', ({ source, cdn }: { source: CardSource; cdn: boolean }) =>
  parentPort!.postMessage(check(source, cdn).findings),
)
