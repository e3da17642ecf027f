// A round picture, with initials until it has loaded.
import * as Primitive from '@radix-ui/react-avatar'
import { css } from './shared/css.ts'
import { part } from './shared/part.tsx'

css(`
.kit-avatar { position: relative; display: flex; flex: none; width: 36px; height: 36px; border-radius: 50%; overflow: hidden }
.kit-avatar-image { width: 100%; height: 100%; object-fit: cover }
.kit-avatar-fallback { display: flex; align-items: center; justify-content: center; width: 100%; height: 100%; background-color: var(--color-sunken); font-weight: 500 }
`)

export const Avatar = part(Primitive.Root, 'avatar')
export const AvatarImage = part(Primitive.Image, 'avatar-image', { alt: '' })
export const AvatarFallback = part(Primitive.Fallback, 'avatar-fallback')
