"""What the hook sees of a real TensorFlow, under the agent. One process, to import it only once."""

import glob
import os
import unittest
from unittest import mock

import numpy
import tensorflow
import tensorflow.compat.v1 as tf
from _muster_hook import agent, checkpoint
from _muster_hook.state import state
from watching import Watched, in_background, seen, until

IS_V1 = tensorflow.__version__.startswith("1.")


def model():
    step = tf.train.get_or_create_global_step()
    loss = tf.square(tf.get_variable("w", initializer=1.0))
    return loss, tf.train.GradientDescentOptimizer(0.01).minimize(loss, step)


class InAGraph(Watched):
    def run(self, result=None):
        with tf.Graph().as_default():
            return super().run(result)


class Sessions(InAGraph):
    def test_setting_up_is_not_a_step(self):
        _, train = model()
        with tf.Session() as session:
            session.run(tf.report_uninitialized_variables())
            self.assertEqual(seen("missing")[0]["names"], "global_step, w")
            session.run([tf.global_variables_initializer(), tf.tables_initializer()])
            session.run(tf.report_uninitialized_variables())
            session.run(tf.train.get_global_step())
            tf.train.Saver().save(session, self.directory + "/model")
            self.assertEqual(seen("steps", "expects_steps", "phase"), (0, True, "starting"))
            session.run(train)
            session.make_callable(train)()
            session.make_callable([train])()
            self.assertEqual(seen("steps", "phase", "finished"), (3, "running", False))
        self.assertEqual(seen("finished"), (True,))

    def test_hooks_and_queue_runners_make_no_steps(self):
        _, train = model()
        tf.train.batch([tf.constant(1)], 1)
        hooks = [tf.train.StopAtStepHook(last_step=5)]
        with tf.train.MonitoredTrainingSession(
            checkpoint_dir=self.directory, save_checkpoint_steps=2, hooks=hooks
        ) as session:
            self.assertEqual(seen("steps", "saver", "finished"), (0, True, False))
            while not session.should_stop():
                session.run(train)
        self.assertEqual(
            seen("steps", "global_step", "total", "saver", "finished"), (5, 5, 5, False, True)
        )

    def test_a_waiting_worker_names_the_variables(self):
        server = tf.train.Server.create_local_server()
        model()
        initialize = tf.global_variables_initializer()
        manager = tf.train.SessionManager(
            ready_op=tf.report_uninitialized_variables(), recovery_wait_secs=0.05
        )
        worker = in_background(lambda: manager.wait_for_session(server.target))
        until(lambda: state.missing)
        phase, missing, has_server = seen("phase", "missing", "server")
        self.assertEqual((phase, missing["names"], has_server), ("waiting", "global_step, w", True))
        tf.Session(server.target).run(initialize)
        worker.join()
        self.assertEqual(seen("phase", "missing", "steps"), ("starting", None, 0))

    def test_a_ps_serves_even_when_it_waits_in_a_session(self):
        server = tf.train.Server({"ps": ["localhost:0"]})
        tf.Session(server.target).run(tf.constant(1))
        self.assertEqual(seen("phase", "steps", "expects_steps"), ("serving", 0, False))

    def test_a_server_that_is_joined_on_a_thread_serves(self):
        in_background(tf.train.Server.create_local_server().join)
        until(lambda: seen("phase") == ("serving",))
        self.assertEqual(seen("server", "expects_steps"), (True, False))

    def test_saving_and_closing_are_announced(self):
        model()
        with mock.patch.object(agent, "tell") as tell, tf.Session() as session:
            session.run(tf.global_variables_initializer())
            tf.train.Saver().save(session, self.directory + "/model")
        for announcement in ('"quiet":true', '"closing":true'):
            self.assertIn(announcement, str(tell.call_args_list))
        self.assertEqual(seen("quiet", "closing"), (False, False))


class AskAtStep3(tf.train.SessionRunHook, tf.train.CheckpointSaverListener):
    """Plays the agent, and ends the program as SIGTERM would once it halts."""

    steps = 0

    def __init__(self, test):
        self.heard_of, self.wanted = [], None
        self.tell = self.patch(test, agent, "tell")
        self.patch(test, agent, "read", lambda name: self.wanted)
        self.patch(test, checkpoint, "sleep", mock.Mock(side_effect=KeyboardInterrupt))
        test.addCleanup(checkpoint.request.reset)

    def patch(self, test, *what):
        patch = mock.patch.object(*what)
        test.addCleanup(patch.stop)
        return patch.start()

    def before_run(self, context):
        self.steps += 1
        if self.steps == 3:
            self.wanted = "now"
            checkpoint.request.poll()

    def end(self, *args):
        pass

    def after_save(self, session, step):
        self.heard_of.append(step)

    def answers(self):
        return [args[0] for args, _ in self.tell.call_args_list if args[0].startswith("save")]


class Shutdown(InAGraph):
    def check_one_extra_checkpoint(self, ask):
        saved = sorted(map(os.path.basename, glob.glob(self.directory + "/*.index")))
        self.assertEqual(saved, ["model.ckpt-0.index", "model.ckpt-3.index"])
        self.assertEqual((ask.steps, ask.heard_of, ask.answers()), (3, [0], ["saved"]))

    def train(self, ask, saver=None):
        _, train = model()
        saving = tf.train.CheckpointSaverHook(self.directory, 600, saver=saver, listeners=[ask])
        with tf.train.MonitoredSession(hooks=[saving, ask]) as session:
            for _ in range(5):
                session.run(train)

    def test_a_monitored_session_saves_once_and_halts(self):
        ask = AskAtStep3(self)
        self.assertRaises(KeyboardInterrupt, self.train, ask)
        self.check_one_extra_checkpoint(ask)
        self.assertEqual(seen("made_variables", "phase"), (True, "running"))

    def test_a_save_that_fails_is_reported_and_training_goes_on(self):
        ask = AskAtStep3(self)
        saver = mock.Mock(saver_def=None, **{"save.side_effect": [None, OSError("full"), None]})
        with mock.patch.object(agent, "say_once") as say:
            self.train(ask, saver)
        self.assertEqual((ask.steps, ask.answers()), (5, ["save-failed"]))
        self.assertIn("full", str(say.call_args))

    @unittest.skipUnless(hasattr(tf, "estimator"), "removed in 2.16")
    def test_an_estimator_saves_once_and_halts(self):
        ask = AskAtStep3(self)
        estimator = tf.estimator.Estimator(
            lambda features, mode: tf.estimator.EstimatorSpec(mode, None, *model()), self.directory
        )
        with self.assertRaises(KeyboardInterrupt):
            estimator.train(lambda: tf.constant(0), [ask], max_steps=9, saving_listeners=[ask])
        self.check_one_extra_checkpoint(ask)
        self.assertEqual(seen("global_step", "total"), (3, 9))


@unittest.skipIf(IS_V1, "it is not eager")
class Eager(Watched):
    def test_a_function_is_one_step_whatever_it_traces(self):
        weight = tensorflow.Variable(1.0)
        inner = tensorflow.function(lambda: weight * weight, autograph=False)

        @tensorflow.function
        def train():
            with tensorflow.GradientTape() as tape:
                loss = inner()
            weight.assign_sub(tape.gradient(loss, weight))

        train()
        train()
        path = tensorflow.train.Checkpoint(weight=weight).save(self.directory + "/model")
        tensorflow.train.Checkpoint(weight=weight).restore(path)
        self.assertEqual(seen("steps"), (2,))

    def test_a_loop_without_functions_makes_steps(self):
        weight = tensorflow.Variable(1.0)
        with tensorflow.GradientTape() as tape:
            loss = weight * weight
        tape.gradient(loss, weight)
        self.assertEqual(seen("steps"), (1,))


class Keras(Watched):
    def test_fit_has_a_global_step_and_a_total(self):
        keras, points, at_epoch_end = tensorflow.keras, numpy.ones((10, 1)), []
        line = keras.Sequential([keras.layers.Dense(1)])
        line.compile("sgd", "mse")
        note = keras.callbacks.LambdaCallback(
            on_epoch_end=lambda *_: at_epoch_end.append(seen("global_step", "total", "finished"))
        )
        line.fit(points, points, 4, epochs=3, verbose=0, callbacks=[note], initial_epoch=1)
        self.assertEqual(at_epoch_end, [(6, 9, False), (9, 9, False)])
        self.assertEqual(seen("steps", "finished"), (6, True))

    @unittest.skipIf(IS_V1, "it is not eager")
    def test_eager_validation_shows_life(self):
        keras, points = tensorflow.keras, numpy.ones((10, 1))
        line = keras.Sequential([keras.layers.Dense(1)])
        line.compile("sgd", "mse", run_eagerly=True)
        line.fit(points, points, 5, verbose=0, validation_data=(points, points))
        self.assertEqual(seen("steps", "global_step"), (4, 2))


if __name__ == "__main__":
    unittest.main()
