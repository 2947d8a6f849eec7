"""A player's devices, and pushing to them."""

from dataclasses import replace

from pokerdice.services import limits
from pokerdice.services.backend import Backend
from pokerdice.services.ports.live import Device, Notice


def register(backend: Backend, device: Device) -> None:
    limits.admit_device(backend, device)
    for old, has_token in backend.devices.of(device.player_id):
        is_replaced = old.id == device.id and (old.platform, old.token) != (
            device.platform,
            device.token,
        )
        if is_replaced or not has_token:
            _drop(backend, old, has_token)
    endpoint = backend.push.register(device.platform, device.token)
    backend.devices.put(replace(device, endpoint=endpoint))


def remove(backend: Backend, player_id: str, device_id: str | None = None) -> None:
    """One device, or all the player's."""
    for device, has_token in backend.devices.of(player_id):
        if device_id in (None, device.id):
            _drop(backend, device, has_token)


def push(backend: Backend, player_id: str, notice: Notice) -> None:
    for device, has_token in backend.devices.of(player_id):
        if not has_token:
            continue
        # A device has no endpoint if it was registered before its platform was set up.
        endpoint = device.endpoint or backend.push.register(device.platform, device.token)
        if endpoint and not backend.push.send(endpoint, notice):
            _drop(backend, replace(device, endpoint=endpoint), has_token)


def _drop(backend: Backend, device: Device, has_token: bool) -> None:
    # An endpoint goes with its token, to whoever has that now.
    if device.endpoint and has_token:
        backend.push.forget(device.endpoint)
    backend.devices.delete(device)
