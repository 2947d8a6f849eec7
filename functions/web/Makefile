# `sam build` calls this target, from the folder `clients`.
build-WebFunction:
	cp ../functions/web/handler.py ../functions/web/openapi.json "$(ARTIFACTS_DIR)"
	python3 build_site.py "$(ARTIFACTS_DIR)/site"
