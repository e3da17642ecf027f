// The whole path of a package, from a loopback CDN or dist/ through the node half and the page to a registry.
import * as Effect from 'effect/Effect'
import * as React from 'react'
import * as ReactDom from 'react-dom'
import * as ReactDomClient from 'react-dom/client'
import * as JsxRuntime from 'react/jsx-runtime'
import { vi } from 'vitest'
import { createPackages } from '../../../src/engine/packages.ts'
import type { PackageRequest } from '../../../src/contract/source.ts'
import { createRegistry } from '../../../src/frame/packages/index.ts'
import * as Packages from '../../../src/node/packages/features.ts'
import * as Stores from '../../../src/node/stores/Stores.ts'
import { startCdn, type CdnFile } from '../../support/cdn.ts'
import { fakeNode } from '../../support/fakeNode.ts'

export const SHARED = { react: React, 'react/jsx-runtime': JsxRuntime, 'react-dom': ReactDom, 'react-dom/client': ReactDomClient }

const open = (files: Record<string, CdnFile>) =>
  Effect.gen(function* () {
    const cdn = yield* Effect.acquireRelease(
      Effect.promise(() => startCdn(files)),
      started => Effect.sync(started.stop),
    )
    const node = yield* fakeNode([Stores.feature, ...Packages.features], { settings: { cdn: cdn.url } })
    const calls: string[] = []
    const packages = createPackages((spec, input, options) => {
      calls.push(spec.name)
      return node.call(spec, input, options)
    })

    function frame() {
      const outdated = vi.fn()
      const loader = packages.forFrame(outdated)
      const registry = createRegistry(SHARED)
      async function load(specifier: string, names: PackageRequest['names'] = 'all', signal = new AbortController().signal) {
        const bundle = await loader.load([{ specifier, names }], signal)
        if (bundle) registry.install(structuredClone(bundle))
        return bundle
      }
      async function use(specifier: string, names?: PackageRequest['names']) {
        await load(specifier, names)
        // oxlint-disable-next-line typescript/no-explicit-any -- the exports of any package
        return registry.require(specifier) as any
      }
      /** As a card with these imports. */
      async function useAll(...specifiers: string[]) {
        const requests = specifiers.map(specifier => ({ specifier, names: 'all' as const }))
        const bundle = await loader.load(requests, new AbortController().signal)
        if (bundle) registry.install(structuredClone(bundle))
        return specifiers.map(specifier => registry.require(specifier))
      }
      return { load, use, useAll, outdated }
    }
    return { cdn, node, calls, frame, ...frame() }
  })

export const withPackages =
  (files: Record<string, CdnFile>, test: (kit: Effect.Effect.Success<ReturnType<typeof open>>) => Promise<void>) => () =>
    Effect.flatMap(open(files), kit => Effect.promise(() => test(kit)))
