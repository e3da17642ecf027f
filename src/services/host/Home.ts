// Where the plugin keeps what outlives a restart.
import * as Context from 'effect/Context'

/** `folder` is the plugin's own, under the dsh home. It may not exist yet. */
export class Home extends Context.Tag('dsh-live-ui/Home')<Home, { readonly folder: string }>() {}
