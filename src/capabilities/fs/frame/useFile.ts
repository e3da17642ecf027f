// A file's text as React state, kept up to date with the disk.
import { useEffect, useState } from 'react'
import type * as Declared from '$dsh/fs'
import { createFileWatches } from '../../../utils/fileWatches.ts'
import { followFile } from '../../../utils/followFile.ts'
import { call, stream } from './calls.ts'
import { encodingIn, readText } from './text.ts'

const LOADING: Declared.FileState = { text: '', loading: true }
const NO_FILE: Declared.FileState = { text: '', loading: false }

const watches = createFileWatches<string>((path, options) => stream('watch', { path }, options))
const followers = new Set<{ readonly path: string; readonly refresh: () => Promise<void> }>()

/** Resolves when every `useFile` of that path has been given what the file holds now. */
export const catchUp = (path: string): Promise<unknown> =>
  Promise.all([...followers].filter(follower => follower.path === path).map(follower => follower.refresh()))

export const useFile: typeof Declared.useFile = (path, options) => {
  const encoding = encodingIn(options)
  const key = JSON.stringify([path, encoding])
  const [shown, setShown] = useState<{ readonly key: string; readonly state: Declared.FileState }>()

  useEffect(() => {
    if (!path) return undefined
    const stop = new AbortController()
    const refresh = followFile({
      path,
      version: () => call('version', { path }),
      read: () => readText(path, encoding),
      onRead: text => setShown({ key, state: { text, loading: false } }),
      onError: error => setShown({ key, state: { ...NO_FILE, error } }),
      watches,
      signal: stop.signal,
    })
    const follower = { path, refresh }
    followers.add(follower)
    return () => {
      followers.delete(follower)
      stop.abort()
    }
  }, [path, encoding, key])

  if (!path) return NO_FILE
  return shown?.key === key ? shown.state : LOADING
}
