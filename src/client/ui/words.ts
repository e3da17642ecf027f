// The reader's language. Each part of the interface keeps its own words, in English and Chinese.
import { useSyncExternalStore } from 'react'
import { createStore, type Store } from '../../utils/store.ts'
import type { Language } from '../../contract/theme.ts'

/** There is one page, and it has one language. */
export const language = createStore<Language>('en')

export const useStore = <A>(store: Store<A>): A => useSyncExternalStore(store.subscribe, store.get)

/** Returns a hook that gives the words in the page's language. A value may be a function of what it mentions. */
export function defineWords<Words>(words: { readonly en: Words; readonly zh: NoInfer<Words> }): () => Words {
  return function useWords() {
    return words[useStore(language)]
  }
}
