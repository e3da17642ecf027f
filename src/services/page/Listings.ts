// The host's own code blocks, for when a card can be shown as nothing better.
import * as Context from 'effect/Context'

/** `explain` puts the note under each card fence that a reply shows as a listing now. With no note, it takes them away. */
export class Listings extends Context.Tag('dsh-live-ui/Listings')<Listings, { readonly explain: (note?: string) => void }>() {}
