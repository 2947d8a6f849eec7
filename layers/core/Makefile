# `sam build` calls these targets.
build-CoreLayer:
	python3 build_layer.py "$(ARTIFACTS_DIR)/python" requirements.txt pokerdice

build-ReconcileLayer:
	python3 build_layer.py "$(ARTIFACTS_DIR)/python" requirements-reconcile.txt

build-CryptoLayer:
	python3 build_layer.py "$(ARTIFACTS_DIR)/python" requirements-crypto.txt
