"""The ways to reach a provider: a model's name, its environment, and the settings that it needs."""

from dataclasses import dataclass, field

from support.providers.server import KEY

# Every SDK is pointed at the stub on every route, so that none can fall back on its own endpoint.
_ADDRESSES = {
    "ANTHROPIC_BASE_URL": "/anthropic",
    "ANTHROPIC_API_BASE": "/anthropic",
    "OPENAI_BASE_URL": "/openai/v1",
    "GOOGLE_BASE_URL": "/google",
    "GEMINI_API_BASE": "/google/v1beta",
    "CLOVA_BASE_URL": "/clova/v1/openai",
    "OLLAMA_BASE_URL": "/ollama/v1",
    "OLLAMA_API_BASE": "/ollama",
    "LLAMACPP_BASE_URL": "/llamacpp/v1",
    # Whatever else a client would fetch ends at the stub, which is no proxy.
    "HTTPS_PROXY": "",
    "https_proxy": "",
}
_FIXED = {f"{name}_API_KEY": KEY for name in ("ANTHROPIC", "OPENAI", "GOOGLE", "GEMINI", "CLOVA", "LLAMACPP")} | {
    "NO_PROXY": "127.0.0.1",
    "no_proxy": "127.0.0.1",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True",
}


@dataclass(frozen=True)
class Route:
    model: str
    # The end of the path that its requests should arrive at.
    endpoint: str
    # For [generation.default] in pallye.toml.
    generation: str = ""
    addresses: dict = field(default_factory=dict)
    # The context that the server was started with.
    context: int | None = None

    @property
    def toml(self):
        return f"\n[generation.default]\n{self.generation}\n" if self.generation else ""

    def environment(self, url):
        return _FIXED | {name: url + path for name, path in (_ADDRESSES | self.addresses).items()}

    def use(self, server, monkeypatch, workspace=None):
        """Point the environment at `server`, and add the settings to the workspace. Returns the model's name."""
        # Inspect remembers a model by name, and with it the address of an earlier test's server.
        monkeypatch.setattr("inspect_ai.model._model._models", {})
        for name in ("ANTHROPIC_AUTH_TOKEN", "GOOGLE_GENAI_USE_VERTEXAI"):
            monkeypatch.delenv(name, raising=False)
        for name, value in self.environment(server.url).items():
            monkeypatch.setenv(name, value)
        server.context = self.context
        if workspace:
            with (workspace / "pallye.toml").open("a", encoding="utf-8") as settings:
                settings.write(self.toml)
        return self.model


_CHAT, _MESSAGES, _RESPONSES = "/chat/completions", "/messages", "/responses"
_EFFORT = 'reasoning_effort = "medium"'

ROUTES = {
    "anthropic": Route("anthropic/claude-sonnet-4-6", _MESSAGES),
    "anthropic-budget": Route("anthropic/claude-haiku-4-5", _MESSAGES, "reasoning_tokens = 2048"),
    "anthropic-adaptive": Route("anthropic/claude-sonnet-5-5", _MESSAGES),
    "openai-chat": Route("openai/gpt-5.4", _CHAT, "model_args = { responses_api = false }"),
    "openai-responses": Route("openai/gpt-5.6", _RESPONSES),
    "google": Route("google/gemini-3.5-flash", ":generateContent"),
    "clova": Route("openai-api/clova/HCX-005", _CHAT),
    "ollama": Route("ollama/qwen3:8b", _CHAT, context=64_000),
    "llamacpp": Route("openai-api/llamacpp/qwen3-8b", _CHAT),
    "llamacpp-json": Route("openai-api/llamacpp/qwen3-8b", _CHAT, 'tool_mode = "json"'),
    "litellm-anthropic": Route("litellm/anthropic/claude-sonnet-4-6", _MESSAGES),
    "litellm-anthropic-budget": Route("litellm/anthropic/claude-haiku-4-5", _MESSAGES, _EFFORT),
    "litellm-anthropic-adaptive": Route("litellm/anthropic/claude-sonnet-5-5", _MESSAGES),
    "litellm-openai": Route("litellm/openai/gpt-5.4", _CHAT),
    "litellm-openai-responses": Route("litellm/openai/responses/gpt-5.6", _RESPONSES),
    "litellm-gemini": Route("litellm/gemini/gemini-3.5-flash", ":generateContent"),
    "litellm-clova": Route("litellm/openai/HCX-005", _CHAT, "", {"OPENAI_BASE_URL": "/clova/v1/openai"}),
    "litellm-ollama": Route("litellm/ollama_chat/qwen3:8b", "/api/chat"),
}
