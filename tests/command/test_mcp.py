import asyncio
import sys

import mcp

CALLS = {
    "ask": {"question": "Who founded Tarn Works?"},
    "corroborate": {"statement": "Irene Rask founded Tarn Works."},
    "search": {"query": "kiln", "k": 1},
    "list_facts": {"subject": "Irene Rask", "tier": "bronze", "limit": 1},
    "check_claim": {"claim": "The kiln holds 9 pots.", "evidence": "The kiln holds 40 pots."},
}


def test_the_sdks_client_calls_every_tool(stack, works):
    words = ["-m", "cocite_cli", "--server", stack.target, "--collection", works, "mcp"]

    async def converse():
        async with mcp.Client(mcp.StdioServerParameters(command=sys.executable, args=words)) as client:
            tools = (await client.list_tools()).tools
            refusal = await client.call_tool("ask", {"question": " "})
            return tools, refusal, {name: await client.call_tool(name, given) for name, given in CALLS.items()}

    tools, refusal, results = asyncio.run(converse())
    answer, corroborated, found, listed, checked = (result.structured_content for result in results.values())

    assert {tool.name: tool.annotations.read_only_hint for tool in tools} == dict.fromkeys(CALLS, True)
    assert refusal.is_error
    assert "question: is empty" in refusal.content[0].text
    assert (answer["values"], answer["citations"][0]["document_id"]) == (["Irene Rask"], "history.txt")
    assert corroborated["verdict"] == "VERDICT_SUPPORTED"
    assert [chunk["document_id"] for chunk in found["chunks"]] == ["kiln.txt"]
    assert ([fact["object"] for fact in listed["facts"]], listed["more"]) == (["Tarn Works"], False)
    assert checked["verdict"] == "VERDICT_CONTRADICTED"
