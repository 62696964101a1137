"""Whether a link is alive. This reaches the network, so it runs only when asked."""

import ipaddress
import socket
from urllib.parse import urljoin

import urllib3

_REDIRECTS, _SECONDS = 5, 8


def _fetch(url: str, allow_private: bool) -> urllib3.BaseHTTPResponse | str:
    parts = urllib3.util.parse_url(url)
    if parts.scheme not in ("http", "https") or not parts.host:
        return "http나 https 주소가 아닙니다."
    host, port = parts.host.strip("[]"), parts.port or (443 if parts.scheme == "https" else 80)
    addresses = [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
    if not allow_private and not all(ipaddress.ip_address(address).is_global for address in addresses):
        return "사설 주소라서 열어 보지 않았습니다."
    # To the address that was checked, since a second lookup could give another.
    address = min(addresses, key=lambda each: ":" in each)
    secure = {"server_hostname": host, "assert_hostname": host} if parts.scheme == "https" else {}
    with urllib3.PoolManager().connection_from_host(address, port, parts.scheme, secure) as pool:
        response = pool.urlopen(
            "GET",
            parts.request_uri,
            headers={"host": str(parts.netloc)},
            retries=False,
            redirect=False,
            timeout=_SECONDS,
            preload_content=False,
        )
        response.close()
        return response


def link_problem(url: str, allow_private: bool) -> str | None:
    try:
        for _ in range(_REDIRECTS + 1):
            if isinstance(response := _fetch(url, allow_private), str):
                return response
            if not (target := response.get_redirect_location()):
                return None if response.status < 300 else f"HTTP {response.status}입니다."
            url = urljoin(url, target)
    except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
        return f"열리지 않습니다({type(error).__name__})."
    return "다른 주소로 너무 여러 번 넘깁니다."
