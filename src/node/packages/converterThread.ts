// The thread that converter.ts starts.
import { parentPort } from 'node:worker_threads'
import type { Converted } from './converter.ts'
import { toScript } from './script.ts'

function convert(source: string): Converted {
  try {
    return { script: toScript(source) }
  } catch (error) {
    return { error: (error as Error).message }
  }
}

parentPort!.on('message', (source: string) => parentPort!.postMessage(convert(source)))
