# Fine-tunes distilgpt2 on two workers, with an ordinary Trainer script. Evict a pod or suspend the
# job: the Trainer saves at that step, and the next attempt goes on from there.
#
#   kubectl apply -f examples/hugging-face.yaml
#   kubectl get trainingjob hugging-face --watch
#   kubectl delete pod hugging-face-worker-1
#   kubectl logs hugging-face-worker-0
#
# The pods download the model, and need storage that several nodes can mount.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: hugging-face
spec:
  accessModes: [ReadWriteMany]
  resources: {requests: {storage: 5Gi}}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: hugging-face
data:
  train.py: |
    """Teaches a language model to write like Python's own documentation."""

    import os
    import sys
    from pydoc_data.topics import topics

    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer, Trainer, TrainingArguments
    from transformers.trainer_utils import get_last_checkpoint

    name, out, steps = sys.argv[1], sys.argv[2], int(sys.argv[3])
    has_gpu = torch.cuda.is_available()
    args = TrainingArguments(
        output_dir=out,
        max_steps=steps,
        per_device_train_batch_size=2,
        logging_steps=10,
        save_steps=500,
        save_total_limit=1,
        use_cpu=not has_gpu,
        ddp_backend="nccl" if has_gpu else "gloo",
        ddp_find_unused_parameters=False,
        report_to=[],
        disable_tqdm=True,
    )
    tokenizer = AutoTokenizer.from_pretrained(name)
    tokens = torch.tensor(tokenizer("\n".join(topics.values()), verbose=False).input_ids)
    data = [{"input_ids": it, "labels": it} for it in tokens.split(64)[:-1]]

    model = AutoModelForCausalLM.from_pretrained(name)
    trainer = Trainer(model=model, args=args, train_dataset=data)
    last = get_last_checkpoint(out) if os.path.isdir(out) else None
    print("resuming from", last, flush=True)
    result = trainer.train(resume_from_checkpoint=last)
    trainer.save_model(os.path.join(out, "final"))
    print(f"trained to step {result.global_step}")
---
apiVersion: muster.dev/v1
kind: TrainingJob
metadata:
  name: hugging-face
spec:
  framework: PyTorch
  shutdown: {timeoutSeconds: 120}
  template:
    spec:
      containers:
        - name: trainer
          image: huggingface/transformers-pytorch-gpu
          command: [torchrun, /app/train.py]
          args: [distilbert/distilgpt2, /checkpoints/distilgpt2, "200"]
          volumeMounts:
            - {name: app, mountPath: /app}
            - {name: checkpoints, mountPath: /checkpoints}
      volumes:
        - {name: app, configMap: {name: hugging-face}}
        - {name: checkpoints, persistentVolumeClaim: {claimName: hugging-face}}
  roles:
    worker:
      replicas: 2
