import asyncio
import sys

import mcp

CALLS = {
    "ask": {"question": "Who founded Tarn Works?"},
    "corroborate": {"statement": "Irene Rask founded Tarn Works."},
    "search": {"query": "kiln", "k": 1},
    "list_facts": {"subject": "Irene Rask", "tier": "bronze", "limit": 1},
    "check_claim": {"claim": "The kiln holds 9 pots.", "evidence": "The kiln holds 40 pots."},
    "disputes": {},
    "changes": {"old": "history.txt", "new": "kiln.txt"},
    "timeline": {"topic": "Tarn Works"},
    "grid": {"questions": ["Who founded Tarn Works?"], "limit": 1},
    "mentions": {"words": "tarn works"},
}


def test_the_sdks_client_calls_every_tool(stack, works):
    words = ["-m", "cocite_cli", "--server", stack.target, "--collection", works, "mcp"]

    async def converse():
        async with mcp.Client(mcp.StdioServerParameters(command=sys.executable, args=words)) as client:
            tools = (await client.list_tools()).tools
            refusal = await client.call_tool("ask", {"question": " "})
            return tools, refusal, {name: await client.call_tool(name, given) for name, given in CALLS.items()}

    tools, refusal, results = asyncio.run(converse())
    answer, corroborated, found, listed, checked, *surveys = (result.structured_content for result in results.values())

    assert {tool.name: tool.annotations.read_only_hint for tool in tools} == dict.fromkeys(CALLS, True)
    assert refusal.is_error
    assert "question: is empty" in refusal.content[0].text
    assert (answer["values"], answer["citations"][0]["document_id"]) == (["Irene Rask"], "history.txt")
    assert corroborated["verdict"] == "VERDICT_SUPPORTED"
    assert [chunk["document_id"] for chunk in found["chunks"]] == ["kiln.txt"]
    assert ([fact["object"] for fact in listed["facts"]], listed["more"]) == (["Tarn Works"], False)
    assert checked["verdict"] == "VERDICT_CONTRADICTED"
    disputed, changed, dated, grid, mentioned = surveys
    assert (disputed["disputes"], dated["events"]) == ([], [])
    assert [change["kind"] for change in changed["changes"]] == ["CHANGE_KIND_REMOVED", "CHANGE_KIND_ADDED"]
    assert (grid["rows"][0]["cells"][0]["value"], grid["more"]) == ("Irene Rask", True)
    assert (mentioned["total"], mentioned["mentions"][0]["document_id"]) == (1, "history.txt")
