"""Prompt files are Jinja templates, in which a missing variable is an error."""

import jinja2

from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.files import read_text
from pallye_agent.workspace.layout import Workspace


class Prompts:
    def __init__(self, workspace: Workspace) -> None:
        folder = self._folder = workspace.prompts
        # Read once, so that an edit during a run cannot give it two prompts.
        sources = {path.name: read_text(path) for path in folder.glob("*.md")}
        for name, role in workspace.roles.items():
            if role.prompt:
                sources[f"{name}.md"] = role.prompt + '\n\n{% include "evidence.md" %}'
        self._templates = jinja2.Environment(
            loader=jinja2.DictLoader(sources), undefined=jinja2.StrictUndefined, trim_blocks=True
        )

    def render(self, name: str, **variables: object) -> str:
        try:
            return self._templates.get_template(f"{name}.md").render(variables).strip()
        except jinja2.TemplateNotFound as error:
            raise InputError(f"{self._folder / str(error.name)}: no such prompt file") from error
        except jinja2.TemplateSyntaxError as error:
            raise InputError(f"{self._folder / str(error.name)}: line {error.lineno}: {error.message}") from error
        except jinja2.TemplateError as error:
            raise InputError(f"{self._folder / name}.md: {error.message}") from error
