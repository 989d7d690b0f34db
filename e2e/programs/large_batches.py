"""A loader whose workers pass batches of 77 MB."""

import torch

images = torch.zeros(1, 3, 224, 224).expand(256, -1, -1, -1)
for batch in torch.utils.data.DataLoader(images, batch_size=128, num_workers=1):
    print("a batch of", batch.nbytes // 10**6, "MB")
