"""Corner cases, in a real TensorFlow under the agent. Making a session contacts nobody."""

import json
import os
import unittest
from unittest import mock

import tensorflow.compat.v1 as tf

tf.config.threading.set_inter_op_parallelism_threads(5)
tf.disable_eager_execution()

TARGET = "grpc://127.0.0.1:1"
PS_AND_ME = ["/job:ps", "/job:worker/task:1"]
TF_CONFIG = {
    "cluster": {"ps": ["p:1"], "worker": ["a:1", "b:1", "c:1"]},
    "task": {"type": "worker", "index": 1},
}


def graph_on(*devices):
    with tf.Graph().as_default() as graph:
        for device in devices:
            with tf.device(device):
                tf.constant(1)
    return graph


def filters(session):
    return list(session._config.device_filters)


@mock.patch.dict(os.environ, TF_CONFIG=json.dumps(TF_CONFIG))
class Sessions(unittest.TestCase):
    def test_with_no_server_the_task_comes_from_tf_config(self):
        self.assertEqual(filters(tf.Session(TARGET, graph_on(*PS_AND_ME))), PS_AND_ME)

    def test_the_users_config_is_copied_and_not_changed(self):
        config = tf.ConfigProto(operation_timeout_in_ms=7)
        session = tf.Session(TARGET.encode(), graph_on(*PS_AND_ME), config)
        self.assertEqual(
            (filters(session), session._config.operation_timeout_in_ms), (PS_AND_ME, 7)
        )
        self.assertEqual(config, tf.ConfigProto(operation_timeout_in_ms=7))

    def test_a_session_with_no_config_keeps_the_defaults(self):
        graph = graph_on(*PS_AND_ME)
        expected = tf.ConfigProto(device_filters=PS_AND_ME)
        expected.MergeFrom(tf.Session("", graph)._config)
        self.assertEqual(tf.Session(TARGET, graph)._config, expected)

    def test_a_local_session_is_left_alone(self):
        self.assertEqual(filters(tf.Session("", graph_on(*PS_AND_ME))), [])

    def test_a_task_that_only_a_function_names_is_kept(self):
        @tf.function(autograph=False)
        def remote():
            with tf.device("/job:worker/task:2"):
                return tf.constant(1) + 1

        with graph_on(*PS_AND_ME).as_default():
            remote()
            self.assertEqual(filters(tf.Session(TARGET)), [*PS_AND_ME, "/job:worker/task:2"])

    def test_filters_go_when_an_open_graph_gains_a_collective_op(self):
        from tensorflow.python.ops import collective_ops

        with graph_on(*PS_AND_ME).as_default(), tf.device(PS_AND_ME[1]):
            session = tf.Session(TARGET)
            tf.constant(2)
            session._muster_open_graph.follow(session)
            self.assertEqual(filters(session), PS_AND_ME)
            collective_ops.all_reduce(tf.constant(1.0), 2, 1, 1, "Add", "Id")
            session._muster_open_graph.follow(session)
            self.assertEqual(filters(session), [])

    def test_an_open_graph_whose_variables_would_not_outlive_its_session_is_left_alone(self):
        config = tf.ConfigProto(isolate_session_state=True)
        self.assertEqual(filters(tf.Session(TARGET, graph_on(*PS_AND_ME), config)), [])

    def test_a_collective_op_turns_filters_off(self):
        from tensorflow.python.ops import collective_ops

        with graph_on(*PS_AND_ME).as_default(), tf.device(PS_AND_ME[1]):
            collective_ops.all_reduce(tf.constant(1.0), 2, 1, 1, "Add", "Id")
            self.assertEqual(filters(tf.Session(TARGET)), [])


if __name__ == "__main__":
    unittest.main()
