import subprocess
import sys


def test_onnx_runtime_keeps_no_device_id_or_queue_of_reports(tmp_path):
    load = "import engram_graph.language.embedding, onnxruntime; onnxruntime.get_device()"
    subprocess.run([sys.executable, "-c", load], env={"HOME": str(tmp_path)}, check=True)
    assert list(tmp_path.iterdir()) == []
