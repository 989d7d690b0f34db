"""The chief opens its session early, and only then puts a tower on the first worker."""

import tensorflow.compat.v1 as tf
from v1 import Task

task = Task()
server = task.start_server()
if not task.is_chief:
    server.join()

with tf.device("/job:ps/task:0"):
    weights = tf.get_variable("weights", initializer=tf.zeros([3]))
with tf.device("/job:chief/task:0"):
    data = tf.data.Dataset.from_tensors([2.0, -3.0, 1.0]).repeat()
    iterator = tf.data.make_initializable_iterator(data)
    target = iterator.get_next()

with tf.Session(server.target) as session:
    session.run([weights.initializer, iterator.initializer])
    with tf.device("/job:worker/task:0"):
        loss = tf.reduce_mean(tf.square(weights - target))
        train = tf.train.GradientDescentOptimizer(0.1).minimize(loss)
    for done in range(50):
        value, _ = session.run([loss, train])
        if done % 10 == 0:
            print(f"step {done} loss {value:.6f}", flush=True)
print("training finished", flush=True)
