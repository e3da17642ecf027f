// Ties a field of react-hook-form to its label, hint and error.
import { Slot } from '@radix-ui/react-slot'
import { createContext, use, useId, type ComponentProps, type ReactNode } from 'react'
import { Controller, FormProvider, type ControllerFieldState, type ControllerProps } from 'react-hook-form'
import { Label } from './label.tsx'
import { css } from './shared/css.ts'
import { part } from './shared/part.tsx'

css(`
.kit-form-item { display: grid; align-content: start; gap: 6px }
.kit-form-description { color: var(--color-muted); font-size: 0.8125rem }
.kit-form-message { color: var(--color-danger-ink); font-size: 0.8125rem }
`)

type Field = Partial<ControllerFieldState> & { name?: string }
type FormFieldState = Field & Record<'id' | 'formItemId' | 'formDescriptionId' | 'formMessageId', string>

const FieldContext = createContext<Field>({})
const ItemId = createContext('')
const Item = part('div', 'form-item')
const Description = part('p', 'form-description')
const Message = part('p', 'form-message', { 'aria-live': 'polite' })

export const Form = FormProvider

export function FormField({ render, ...props }: ControllerProps): ReactNode {
  return (
    <Controller
      {...props}
      render={state => {
        // Its properties are getters, and reading one subscribes to it.
        const { error, invalid, isDirty, isTouched } = state.fieldState
        return <FieldContext value={{ name: props.name, error, invalid, isDirty, isTouched }}>{render(state)}</FieldContext>
      }}
    />
  )
}

/** Works outside a `FormField` too, where there is no error to show. */
export function useFormField(): FormFieldState {
  const id = use(ItemId)
  return { ...use(FieldContext), id, formItemId: `${id}control`, formDescriptionId: `${id}hint`, formMessageId: `${id}error` }
}

export const FormItem = (props: ComponentProps<typeof Item>): ReactNode => (
  <ItemId value={useId()}>
    <Item {...props} />
  </ItemId>
)

export function FormLabel(props: ComponentProps<typeof Label>): ReactNode {
  const { error, formItemId } = useFormField()
  return <Label data-error={error !== undefined} htmlFor={formItemId} {...props} />
}

export function FormControl(props: ComponentProps<typeof Slot>): ReactNode {
  const { error, formItemId, formDescriptionId, formMessageId } = useFormField()
  const describedBy = error ? `${formDescriptionId} ${formMessageId}` : formDescriptionId
  return <Slot id={formItemId} aria-describedby={describedBy} aria-invalid={error !== undefined} {...props} />
}

export const FormDescription = (props: ComponentProps<typeof Description>): ReactNode => (
  <Description id={useFormField().formDescriptionId} {...props} />
)

export function FormMessage({ children, ...props }: ComponentProps<typeof Message>): ReactNode {
  const { error, formMessageId } = useFormField()
  const text = error?.message || children
  return text ? (
    <Message id={formMessageId} {...props}>
      {text}
    </Message>
  ) : null
}
