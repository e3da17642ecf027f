// Where the two halves meet in the host's connection. Both places are behind its request fence, and speak its RPC envelope.

export interface Address {
  readonly channel: string
  readonly endpoint: string
}

/** A fetch route under the host's own channel, which hosts have from 0.1.3. */
export const SHARED: Address = { channel: '/api', endpoint: 'live-ui' }
/** A channel of the plugin's own, for the hosts before that. */
export const OWN: Address = { channel: '/live-ui', endpoint: 'call' }
