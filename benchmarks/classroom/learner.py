"""A learner without a browser, who speaks Streamlit's websocket protocol as a browser does."""

import asyncio
import random
import time
import urllib.request
from urllib.parse import urlsplit

from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

from tests import views

PATIENCE = 300  # seconds
CACHED_RUNS = 2  # for which a browser keeps a large message
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Learner:
    """Any exception or error box on the page raises, and so does a move that changes nothing."""

    def __init__(self, url, path="/", seed=0):
        self.url, self.random = url, random.Random(seed)
        self.page_name, self.query = urlsplit(path).path.strip("/"), urlsplit(path).query
        self.page_hash = self.session = ""
        self.runs = 0
        self.cached = {}  # hash: the message, and the run that last used it
        self.controls = {}  # label: the element, and its fragment
        self.states = {}  # id: what the browser holds
        self.shown = set()  # the hashes of the last run's elements
        self.messages, self.carrier = {}, ""  # of our own views
        self.notches = {}  # for each slider, the last that were sent
        self.step = None  # where the player is
        self.text = ""
        self.may_be_refused = False  # whether an error box is an answer like any other

    async def arrive(self):
        address = self.url.replace("http", "ws", 1) + "/_stcore/stream"
        origin = f"http://{urlsplit(self.url).netloc}"
        options = {"proxy": None, "max_size": None, "open_timeout": PATIENCE, "ping_interval": None}
        self.socket = await connect(address, origin=origin, subprotocols=["streamlit"], **options)
        await self.rerun()
        return self

    async def leave(self):
        await self.socket.close()

    async def slide(self, label, to=None):
        """Move a slider to another notch, and return the seconds until the page is complete."""
        if label not in self.controls | views.controls_in(self.messages):
            await self.unfold("More settings")
        if own := views.controls_in(self.messages).get(label):
            others = [value for value, _ in own["options"] if value != own["value"]]
            return await self.type(label, to or self.random.choice(others))
        slider, fragment = self.controls[label]
        held = self.states[slider.id].string_array_value.data
        held[:] = [to or self.random.choice([one for one in slider.options if one != held[0]])]
        return await self._moved(fragment)

    async def drag(self, label):
        """As `slide`, but first reach for the slider, as a hand does.

        Returns the seconds for the reach (None if it needed none) and for the release,
        and the share of the notches that the picture could follow.
        """
        own, reach = views.controls_in(self.messages)[label], None
        name, (view, sent) = own["name"], next(m for m in self.messages.items() if "live" in m[1])
        self.step = sent["cue"]["step"] if self.step is None else self.step
        wanted = sent["live"]["sliders"][name]["others"], -1 if name == "epochs" else self.step

        def parts():
            held = self.notches.get(name)
            return held["parts"] if held and (held["others"], held["step"]) == wanted else None

        if parts() is None and sent["live"]["canAsk"]:
            began, report = time.perf_counter(), {"kind": "reach", "name": name, "step": self.step}
            await self.rerun("", views.numbered(view, report))
            reach = time.perf_counter() - began
        live, self.step = len(parts() or ()) / len(own["options"]), wanted[1]
        return reach, await self.slide(label), live

    async def type(self, label, value):
        return await self._moved("", views.setting(self.messages, label, value))

    async def press(self, label):
        await self._moved("", views.numbered(*views.buttons_in(self.messages)[label]))

    async def unfold(self, label):
        fold, fragment = self.controls[label]
        self.states[fold.id] = WidgetState(id=fold.id, bool_value=True)
        await self.rerun(fragment)

    async def upload(self, label, content):
        request = BackMsg(file_urls_request={"session_id": self.session, "file_names": ["t.csv"]})
        await self.socket.send(request.SerializeToString())
        while not (answer := await self._receive()).HasField("file_urls_response"):
            pass
        urls = answer.file_urls_response.file_urls[0]
        await asyncio.to_thread(self._put, urls.upload_url, content)
        box, fragment = self.controls[label]
        file = {"name": "t.csv", "size": len(content), "file_id": urls.file_id, "file_urls": urls}
        state = {"uploaded_file_info": [file]}
        self.states[box.id] = WidgetState(id=box.id, file_uploader_state_value=state)
        await self.rerun(fragment)

    def _put(self, path, content):
        with DIRECT.open(f"{self.url}/_stcore/health") as answer:
            cookie = answer.headers["Set-Cookie"].split(";")[0]
        headers = {
            "Cookie": cookie,
            "X-Xsrftoken": cookie.split("=", 1)[1],
            "Content-Type": "multipart/form-data; boundary=edge",
        }
        head = b'--edge\r\nContent-Disposition: form-data; name="t"; filename="t.csv"\r\n\r\n'
        body = b"".join([head, content, b"\r\n--edge--\r\n"])
        DIRECT.open(urllib.request.Request(self.url + path, body, headers, method="PUT")).close()

    async def _moved(self, fragment, *reports):
        before, began = (self.shown, self.query), time.perf_counter()
        await self.rerun(fragment, *reports)
        assert (self.shown, self.query) != before, "The move changed neither page nor link."
        return time.perf_counter() - began

    async def rerun(self, fragment="", *reports):
        carried = [views.carrying(self.carrier, reports)] if reports else []
        request = {
            "query_string": self.query,
            "page_name": "" if self.page_hash else self.page_name,
            "page_script_hash": self.page_hash,
            "widget_states": {"widgets": [*self.states.values(), *carried]},
            "fragment_id": fragment,
            "cached_message_hashes": self.cached,
            "context_info": {"url": f"{self.url}/{self.page_name}", "locale": "en-GB"},
        }
        await self.socket.send(BackMsg(rerun_script=request).SerializeToString())
        self.runs, self.shown, self.text = self.runs + 1, set(), ""
        async with asyncio.timeout(PATIENCE):
            while not self._take(await self._receive()):
                pass
        present = {control.id for control, _ in self.controls.values()}
        self.states = {key: state for key, state in self.states.items() if key in present}
        self.cached = {k: v for k, v in self.cached.items() if self.runs - v[1] <= CACHED_RUNS}

    async def _receive(self):
        return ForwardMsg.FromString(await self.socket.recv())

    def _take(self, message):
        """Whether the run is over."""
        if message.ref_hash:
            message = self.cached[message.ref_hash][0]
        if message.metadata.cacheable:
            self.cached[message.hash] = message, self.runs
        match message.WhichOneof("type"):
            case "new_session":
                self.session, self.text = message.new_session.initialize.session_id, ""
                self.messages = {}
            case "navigation":
                self.page_hash = message.navigation.page_script_hash
            case "page_info_changed":
                self.query = message.page_info_changed.query_string
            case "page_not_found":
                raise AssertionError(f"There is no page {self.page_name}.")
            case "delta" if message.delta.HasField("new_element"):
                self.shown.add(message.hash)
                self._show(message.delta.new_element, message.delta.fragment_id)
            case "delta" if (fold := message.delta.add_block.expandable).id:
                self.controls[fold.label] = fold, message.delta.fragment_id
            case "script_finished":
                assert message.script_finished != ForwardMsg.FINISHED_WITH_COMPILE_ERROR
                return message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
        return False

    def _show(self, element, fragment):
        kind = element.WhichOneof("type")
        part = getattr(element, kind)
        assert kind != "exception", part
        if kind in ("markdown", "alert"):
            assert self.may_be_refused or kind != "alert" or part.format != Alert.ERROR, part.body
            self.text += part.body
        elif kind == "bidi_component" and part.bytes[4:5] == b"\0":  # an older release's differ
            message = views.unpacked(part.bytes)
            self.messages[message["viewKey"]] = message
            for name in message.get("live", {}).get("sliders", ()):
                self.notches[name] = message.get(f"{name} notches") or self.notches.get(name)
            self.carrier = part.id if message["view"] == "tab" else self.carrier
        elif hasattr(part, "label") and hasattr(part, "id"):
            self.controls[part.label] = part, fragment
            unknown = part.id not in self.states or getattr(part, "set_value", False)
            if unknown and (value := _value(kind, part)):
                self.states[part.id] = WidgetState(id=part.id, **value)


def _value(kind, part):
    """What a browser holds for a control that the server has just drawn or set."""
    match kind:
        case "slider" if part.options:
            notch = part.raw_value or [part.options[int(part.default[0])]]
            return {"string_array_value": {"data": notch}}
        case "slider":
            return {"double_array_value": {"data": part.value or part.default}}
        case "selectbox":
            return {"string_value": part.raw_value or part.options[part.default]}
        case "checkbox":
            return {"bool_value": part.value if part.set_value else part.default}
        case "number_input":
            return {"double_value": part.value if part.set_value else part.default}
        case "multiselect" if not part.set_value:
            return {"string_array_value": {"data": [part.options[j] for j in part.default]}}
        case "button_group" | "multiselect":
            return {"string_array_value": {"data": part.raw_values}}
    return None
