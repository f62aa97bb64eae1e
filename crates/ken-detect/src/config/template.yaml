# Settings for ken. All are optional, and what ken detects needs no entry here.
schema_version: 2

# Replace one language's command for a role. The line runs in a shell at the root.
#verification:
#  python:
#    test: python3 -m pytest -q --cov

# Teach ken a framework by the dependencies that signal it.
#detection:
#  rules:
#    typescript:
#      house-framework:
#        signals: ["@house/core"]
#        priority: 100

# Set the language profile instead of detecting it.
#profile: python-package

# Leave paths out of detection, in .gitignore syntax.
#ignore: [legacy/]

# Change how a task is listed and started.
#tasks:
#  deploy:
#    description: Ship to production
#    group: Deploy
#    favorite: true
#    confirm: true

# Have `ken --clean` remove further paths.
#clean: [tmp/cache]

# Define workflows for `ken --check`.
#workflows:
#  quick: [lint, typecheck]

# Leave checks out of `ken --health` and the workflows.
#skip: [docs]
