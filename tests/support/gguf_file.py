"""Turns a small Llama or Granite chat model from Hugging Face into a file that llama.cpp serves."""

import json
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401  (teaches numpy to read bfloat16)
import numpy as np
from huggingface_hub import snapshot_download
from safetensors.numpy import load_file


def _interleave(weights, heads):
    """Hugging Face stores each head's rotary halves apart, and llama.cpp in pairs."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def _tensors(source):
    for file in sorted(source.glob("model*.safetensors")):
        yield from load_file(file).items()


def convert(name, target, precision="Q8_0"):
    source = Path(snapshot_download(name, allow_patterns=["config.json", "tokenizer*.json", "model*.safetensors"]))
    config, tokenizer = (json.loads((source / file).read_text("utf-8")) for file in ("config.json", "tokenizer.json"))
    draft = target.with_suffix(".part")
    granite = config["model_type"] == "granite"
    writer = gguf.GGUFWriter(draft, config["model_type"])
    if granite:
        writer.add_attention_scale(config["attention_multiplier"])
        writer.add_embedding_scale(config["embedding_multiplier"])
        writer.add_residual_scale(config["residual_multiplier"])
        writer.add_logit_scale(config["logits_scaling"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])

    special = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    numbers = tokenizer["model"]["vocab"] | special
    vocabulary = sorted(numbers, key=numbers.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("refact" if granite else "smollm")
    writer.add_token_list(vocabulary)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if each in special else gguf.TokenType.NORMAL for each in vocabulary]
    )
    gguf.SpecialVocab(source, load_merges=True).add_to_gguf(writer, quiet=True)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for key, stored in _tensors(source):
        weights = stored.astype(np.float32)
        if count := heads.get(key.split(".")[-2]):
            weights = _interleave(weights, count)
        kind = gguf.GGMLQuantizationType[precision if weights.ndim == 2 else "F32"]
        writer.add_tensor(names.get_name(key, (".weight",)), gguf.quantize(weights, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    draft.replace(target)
