from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema

from .keys import ServerKeyAuthentication


class ServerKeyScheme(OpenApiAuthenticationExtension):
    target_class = ServerKeyAuthentication
    name = "server_key"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        description = "A key from `morigard server-key create`. It opens only the routes under `/operator`."
        return {"type": "http", "scheme": "bearer", "description": description}
