# The cluster that `cargo xtask cluster up` makes has no storage class, but its nodes share a directory.
apiVersion: v1
kind: PersistentVolume
metadata:
  name: quick-start
spec:
  accessModes: [ReadWriteMany]
  capacity: {storage: 1Gi}
  claimRef: {namespace: default, name: checkpoints}
  hostPath: {path: /mnt/shared/quick-start, type: DirectoryOrCreate}
