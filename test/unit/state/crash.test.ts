import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { build } from 'esbuild'
import { expect, it } from 'vitest'
import { NODE } from '../../../scripts/build/targets.ts'
import { WatchState, WriteState } from '../../../src/contract/calls/state.ts'
import { newHost, PATIENT, start } from './running.ts'

it('finds every acknowledged value after each of 50 kills, with two writers at a time', { timeout: 240_000 }, async () => {
  const host = await newHost()
  const store = { chat: host.chat }
  const outfile = join(host.workspace, 'writer.mjs')
  await build({ ...NODE, entryPoints: ['test/unit/state/writer.ts'], splitting: false, minify: true, outdir: undefined, outfile })
  const page = await start(host)
  const acknowledged: string[] = []
  let cutShort = 0

  async function killOne(round: number) {
    const writer = spawn(process.execPath, [outfile, host.home, host.chat, `w${round}`], { stdio: ['ignore', 'pipe', 'inherit'] })
    const closed = once(writer, 'close')
    let printed = ''
    writer.stdout.on('data', text => (printed += text))
    await Promise.race([once(writer.stdout, 'data'), closed])
    // This varies where the kill lands. It waits for nothing.
    await sleep(round % 25)
    writer.kill('SIGKILL')
    expect(await closed).toEqual([null, 'SIGKILL'])
    if (readdirSync(join(host.home, 'state/.writing')).some(name => name.includes(`.${writer.pid}.`))) cutShort++
    acknowledged.push(...printed.split('\n').slice(0, -1))

    const expected = [...acknowledged]
    const { pieces, stop } = page.watch(WatchState, { store })
    await expect.poll(() => pieces.length, PATIENT).toBeGreaterThan(0)
    stop()
    const values = new Map(pieces[0]!.changes)
    expect(expected.filter(key => values.get(key) !== key)).toEqual([])
  }

  const lane = async (first: number) => {
    for (let round = first; round < 50; round += 2) await killOne(round)
  }
  await Promise.all([lane(0), lane(1)])

  expect(acknowledged.length).toBeGreaterThanOrEqual(50)
  expect(cutShort, 'kills that left a write half done').toBeGreaterThan(0)
  await page.call(WriteState, { store, changes: [['last', '1']], cause: 'card' })
  // The store, its backup, the folder of parts with the one ballast, and the empty folder of claims.
  expect(readdirSync(join(host.home, 'state'), { recursive: true })).toHaveLength(5)
})
