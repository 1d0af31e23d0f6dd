"""A model file: an ONNX graph with JSON metadata, which core/decoder/model/model.cpp reads."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
import onnx
import onnxruntime
import torch
from google.protobuf.message import DecodeError
from onnx import helper, numpy_helper
from torch import Tensor, nn

FORMAT_VERSION = 2
METADATA_KEY = "anyswipe"
OPSET = 18

type Settings = dict[str, Any]


class ModelFile:
    def __init__(self, proto: onnx.ModelProto, settings: Settings) -> None:
        self.proto = proto
        self.settings = settings

    @staticmethod
    def load(path: Path) -> "ModelFile":
        try:
            proto = onnx.load_model_from_string(path.read_bytes())
        except DecodeError:
            raise ValueError(f"{path} is not an ONNX file") from None
        entries = {entry.key: entry.value for entry in proto.metadata_props}
        if METADATA_KEY not in entries:
            raise ValueError(f'{path} was not exported by Anyswipe: no "{METADATA_KEY}" metadata')
        settings = json.loads(entries[METADATA_KEY])
        if settings["version"] > FORMAT_VERSION:
            raise ValueError(
                f"{path} has format version {settings['version']}, "
                f"but this version of Anyswipe supports at most {FORMAT_VERSION}"
            )
        return ModelFile(proto, settings)

    def get_initializers(self) -> dict[str, Tensor]:
        """Returns the graph's weights, by the names of the parameters that were exported."""
        return {
            tensor.name.removesuffix(".16"): torch.tensor(numpy_helper.to_array(tensor))
            for tensor in self.proto.graph.initializer
        }

    def copy_with_settings(self, **sections: Any) -> "ModelFile":
        """Returns a model with the same graph and updated settings. A dictionary value is merged
        into its section, None removes the section, and any other value replaces it."""
        settings = dict(self.settings)
        for name, value in sections.items():
            settings[name] = settings[name] | value if isinstance(value, dict) else value
        return ModelFile(self.proto, {k: v for k, v in settings.items() if v is not None})

    def to_bytes(self) -> bytes:
        text = json.dumps({"version": FORMAT_VERSION} | self.settings, separators=(",", ":"))
        helper.set_model_props(self.proto, {METADATA_KEY: text})
        return bytes(self.proto.SerializeToString())

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self.to_bytes())
        print(f"wrote {path}, {path.stat().st_size:,} bytes", flush=True)


class OnnxRunner:
    """Runs a model's graph in ONNX Runtime on one thread, as the decoder does."""

    def __init__(self, model: ModelFile) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(model.to_bytes(), options)

    def __call__(self, features: npt.NDArray[np.float32]) -> npt.NDArray[np.float32]:
        return np.asarray(self._session.run(None, {"features": features})[0])


def to_rounded_list(values: Tensor) -> list[float]:
    """Flattens `values` and rounds them to 4 decimal places, to keep the JSON small."""
    return [round(value, 4) for value in values.flatten().tolist()]


def export_graph(
    network: nn.Module, example_input: Tensor, dynamic_step_count: bool
) -> onnx.ModelProto:
    """Exports `network` to ONNX. Its parameters are first rounded to float16 in place, so that it
    computes the same outputs as the exported graph."""
    with torch.no_grad():
        for parameter in network.parameters():
            parameter.copy_(parameter.half())
    program = torch.onnx.export(
        network.eval(),
        (example_input,),
        input_names=["features"],
        output_names=["output"],
        dynamic_shapes=({2: "steps"},) if dynamic_step_count else None,
        opset_version=OPSET,
        verbose=False,
    )
    proto = program.model_proto
    graph = proto.graph
    # The exporter's metadata contains stack traces, with file paths of the exporting machine.
    for element in (graph, *graph.node, *graph.initializer, *graph.input, *graph.output):
        element.ClearField("metadata_props")
    graph.ClearField("value_info")
    _store_weights_as_float16(graph)
    return proto


def _store_weights_as_float16(graph: onnx.GraphProto) -> None:
    """Stores each large initializer as float16 where that is lossless, with a Cast node that
    converts it back to float32 when the runtime loads the graph."""
    for tensor in graph.initializer:
        values = numpy_helper.to_array(tensor)
        if values.dtype == np.float32 and values.size > 256:
            float16_values = values.astype(np.float16)
            if np.array_equal(float16_values, values):
                name = tensor.name
                tensor.CopyFrom(numpy_helper.from_array(float16_values, f"{name}.16"))
                cast_node = helper.make_node(
                    "Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT
                )
                graph.node.insert(0, cast_node)
