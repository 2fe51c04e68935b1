"""What a keeper's phone takes with it, and brings home."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.views.decorators.http import require_POST, require_safe

from games import addresses
from games.archive.parcels import read_parcel
from games.archive.refusals import Unreadable
from games.commands import hand_in as handing_in
from games.commands.refusals import Refused
from games.kit import kit
from games.queries import groups_kept_by
from games.screens.held import game_data, group_data
from games.views import access
from games.views.responses import plain

# A home network's plain HTTP allows no service worker, so the browser's own cache must do.
KEEP = {"Cache-Control": "private, max-age=31536000, immutable"}


@require_safe
def kept_page(request: HttpRequest) -> HttpResponse:
    """WebKit stores it by way of a frame in one of the app's own pages."""
    policy = settings.CONTENT_SECURITY_POLICY.replace("ancestors 'none'", "ancestors 'self'")
    framing = {"Content-Security-Policy": policy, "X-Frame-Options": "SAMEORIGIN"}
    return HttpResponse(kit().page, headers=KEEP | framing)


@require_safe
def kit_contents(request: HttpRequest, release: str) -> HttpResponse:
    """A page of an older release is given today's kit, but not to keep."""
    today = kit()
    headers = KEEP if request.path == today.url else None
    return HttpResponse(today.json, content_type="application/json", headers=headers)


@require_safe
def kept_groups(request: HttpRequest) -> HttpResponse:
    return JsonResponse(
        {
            "kit": kit().url,
            "csrf": get_token(request),
            "temporary": addresses.is_temporary(request),
            "groups": [group_data(group) for group in groups_kept_by(access.phone(request))],
        }
    )


@require_POST
def hand_in(request: HttpRequest, group_id: int) -> HttpResponse:
    group, actor = access.group_to_change(request, group_id)
    try:
        group_key, attempt, parcel = read_parcel(request.body)
        if group_key != group.key:
            raise Http404
        receipt = handing_in.hand_in(group, actor, attempt, parcel)
    except handing_in.Unsettled as unsettled:
        clashes = [
            {"key": clash.key, "about": clash.about, "phone": clash.phone, "table": clash.table}
            for clash in unsettled.clashes
        ]
        return JsonResponse({"clashes": clashes}, status=409)
    except (Unreadable, Refused) as refusal:
        return plain(str(refusal), 422)
    game = group.games.select_related("group").get(pk=receipt.game.pk)
    told = {"notes": receipt.notes, "players": list(receipt.players.items())}
    return JsonResponse({"game": game.pk, "sheet": game_data(game), **told})
