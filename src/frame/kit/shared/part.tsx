// Makes one piece of a component from an element or a Radix primitive.
import { Slot } from '@radix-ui/react-slot'
import { clsx } from 'clsx'
import type { ComponentProps, ElementType, ReactNode } from 'react'

export type Part<Base extends ElementType> = (props: ComponentProps<Base> & { asChild?: boolean }) => ReactNode

/** The piece has the class `kit-<slot>` and `data-slot`, takes `asChild`, and passes every other prop on. */
export function part<Base extends ElementType>(base: Base, slot: string, defaults?: Partial<ComponentProps<Base>>): Part<Base> {
  return function KitPart({ className, asChild, ...props }) {
    const isElement = typeof base === 'string'
    const Element: ElementType = isElement && asChild ? Slot : base
    const passed = isElement ? props : { asChild, ...props }
    return <Element data-slot={slot} {...defaults} {...passed} className={clsx(`kit-${slot}`, className)} />
  }
}

export const isChinese = (): boolean => document.documentElement.lang.startsWith('zh')

/** What the kit itself says, in the reader's language. */
export const say = (english: string, chinese: string): string => (isChinese() ? chinese : english)
