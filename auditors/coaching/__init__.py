"""From findings to fixes. Importing the package loads nothing: every imported call passes through `findings`."""
