"""One module for each form of notification mail. docs/mail-forms.md says how to add one."""
