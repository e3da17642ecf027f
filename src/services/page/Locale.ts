// The language of the page. One that we do not speak reads as English.
import * as Context from 'effect/Context'
import type { Store } from '../../utils/store.ts'
import type { Language } from '../../contract/theme.ts'

export class Locale extends Context.Tag('dsh-live-ui/Locale')<Locale, Store<Language>>() {}
