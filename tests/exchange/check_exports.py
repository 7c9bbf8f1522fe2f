"""Checks each NAME.onnx of a folder. With --run, ONNX Runtime also predicts the rows of NAME.in, into NAME.out."""

import sys
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper


def with_standard_operators(model: onnx.ModelProto) -> onnx.ModelProto:
    """Spells out each Quant as QONNX's specification defines it, since ONNX Runtime does not know it."""
    constants = {tensor.name: numpy_helper.to_array(tensor) for tensor in model.graph.initializer}
    nodes = []
    for node in model.graph.node:
        if node.op_type != "Quant":
            nodes.append(node)
            continue
        settings = {each.name: helper.get_attribute_value(each) for each in node.attribute}
        assert settings["narrow"] == 0 and settings["rounding_mode"] == b"ROUND"
        value, scale, zero, bits = node.input
        codes = 2.0 ** float(constants[bits])
        lowest = -codes / 2 if settings["signed"] else 0
        limits = [f"{node.name}_lowest", f"{node.name}_highest"]
        for name, limit in zip(limits, [lowest, lowest + codes - 1]):
            model.graph.initializer.append(numpy_helper.from_array(np.array(limit, np.float32), name))
        steps = [("Div", [scale]), ("Add", [zero]), ("Clip", limits), ("Round", []), ("Sub", [zero]), ("Mul", [scale])]
        for operation, operands in steps:
            result = node.output[0] if operation == "Mul" else f"{node.name}_{operation}"
            nodes.append(helper.make_node(operation, [value, *operands], [result]))
            value = result
    graph = helper.make_graph(nodes, "plain", model.graph.input, model.graph.output, model.graph.initializer)
    return helper.make_model(graph, ir_version=model.ir_version, opset_imports=model.opset_import[:1])


def run(model: onnx.ModelProto, readings: np.ndarray) -> np.ndarray:
    import onnxruntime

    session = onnxruntime.InferenceSession(with_standard_operators(model).SerializeToString())
    rows, *sizes = session.get_inputs()[0].shape
    batches = readings.astype(np.float32).reshape(-1, 1 if rows == 1 else len(readings), *sizes)
    return np.concatenate([session.run(None, {"readings": batch})[0] for batch in batches])


def main() -> None:
    for file in sorted(Path(sys.argv[1]).glob("*.onnx")):
        model = onnx.load(str(file))
        onnx.checker.check_model(model, full_check=True)
        if "--run" in sys.argv:
            predicted = run(model, np.loadtxt(file.with_suffix(".in"), delimiter=",", ndmin=2))
            np.savetxt(file.with_suffix(".out"), predicted, delimiter=",")
        print(file.name)


if __name__ == "__main__":
    main()
