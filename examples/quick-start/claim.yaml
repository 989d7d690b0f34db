# If the default storage class can't be mounted on several nodes, add a storageClassName that can.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: checkpoints
spec:
  accessModes: [ReadWriteMany]
  resources: {requests: {storage: 1Gi}}
