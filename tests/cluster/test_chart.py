import importlib
import json
import os
import subprocess
import sys
import uuid
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import yaml

import cocite
import cocite_local
from tests.support.chart import CHART, ROOT, containers, rendered, tool
from tests.support.processes import SERVICES

VALUES = pytest.mark.parametrize("values", ["values.yaml", "values-google.yaml"])


@pytest.fixture
def namespace():
    name = f"test-{uuid.uuid4().hex}"
    tool("kubectl", "create", "namespace", name)
    tool("kubectl", "label", "namespace", name, "pod-security.kubernetes.io/warn=restricted")
    return name


def known_settings(service):
    kind = getattr(importlib.import_module(f"cocite_{service}.settings"), f"{service.title()}Settings")
    return {f"COCITE_{name.upper()}" for name in kind.model_fields}


@VALUES
def test_the_chart_installs_without_a_warning(namespace, values):
    options = ("--namespace", namespace, "--values", CHART / values)
    # With no kubelet the migration hook would never finish, so it is sent by itself.
    assert tool("helm", "install", "cocite", CHART, "--no-hooks", *options).stderr == ""
    job = json.dumps(rendered("Job", *options)["migrate"])
    assert tool("kubectl", "apply", "--namespace", namespace, "--filename", "-", stdin=job).stderr == ""
    for kind, count in (("deployments", 7), ("hpa", 7), ("pdb", 7), ("services", 4), ("networkpolicies", 9)):
        assert len(tool("kubectl", "get", kind, "--namespace", namespace, "--output", "name").stdout.split()) == count


def test_the_api_server_would_have_warned(namespace):
    deployment = rendered("Deployment")["resolver"]
    del containers(deployment)[0]["securityContext"]
    applied = tool("kubectl", "apply", "--namespace", namespace, "--filename", "-", stdin=json.dumps(deployment))
    assert "PodSecurity" in applied.stderr


@VALUES
def test_every_variable_is_a_setting(values):
    known = set().union(*map(known_settings, SERVICES))
    for deployment in rendered("Deployment", "--values", CHART / values).values():
        assert {variable["name"] for variable in containers(deployment)[0]["env"]} <= known


def test_a_service_with_a_database_of_its_own_is_migrated_there():
    own = {"name": "COCITE_KNOWLEDGE_DATABASE_URL", "valueFrom": {"secretKeyRef": {"name": "facts", "key": "url"}}}
    job = rendered("Job", "--set-json", f"settings.{own['name']}={json.dumps(own['valueFrom'])}")["migrate"]
    assert [each["name"] for each in containers(job) if own in each["env"]] == ["knowledge"]


def variables(deployment):
    return {variable["name"]: variable.get("value") for variable in containers(deployment)[0]["env"]}


def test_the_default_pods_fit_in_postgresqls_default_connections_even_during_a_rollout():
    replicas = {name: scaler["spec"]["minReplicas"] for name, scaler in rendered("HorizontalPodAutoscaler").items()}
    pools = {
        name: int(settings["COCITE_DATABASE_CONNECTIONS"])
        for name, deployment in rendered("Deployment").items()
        if "COCITE_DATABASE_URL" in (settings := variables(deployment))
    }
    assert sum((replicas[name] + 1) * size for name, size in pools.items()) <= 100 - 3  # Three are reserved.


def test_a_worker_has_its_services_settings_and_does_the_work_that_the_service_leaves():
    deployments = rendered("Deployment", "--set", "services.knowledge.settings.COCITE_EXTRACTOR=llm")
    knowledge, extractor, synthesis, embedder = (
        variables(deployments[name]) for name in ("knowledge", "extractor", "synthesis", "embedder")
    )
    assert extractor["COCITE_EXTRACTOR"] == "llm"
    assert [each["COCITE_EXTRACTION_WORKERS"] for each in (knowledge, extractor)] == ["0", "2"]
    assert [each.get("COCITE_EMBEDDING_WORKERS") for each in (synthesis, embedder)] == ["0", None]


def test_an_empty_list_of_peers_allows_nobody():
    nobody = ("--set-json", 'network={"callers": [], "scrapers": [], "dns": [], "database": {"peers": []}}')
    for policy in rendered("NetworkPolicy", *nobody).values():
        assert all(rule["from"] for rule in policy["spec"].get("ingress") or [])
        assert all(rule["to"] for rule in policy["spec"].get("egress") or [])


def test_every_pod_may_ask_a_link_local_resolver_and_nothing_else_of_it():
    for name, policy in rendered("NetworkPolicy").items():
        rules = [rule for rule in policy["spec"].get("egress", ()) if any("ipBlock" in peer for peer in rule["to"])]
        assert [{port["port"] for port in rule["ports"]} for rule in rules] == ([] if name == "deny" else [{53}])


def test_sign_on_reaches_the_gateway_alone_and_a_service_account_gets_in(namespace, tmp_path):
    def kubectl(*arguments):
        return tool("kubectl", "--namespace", namespace, *arguments).stdout.strip()

    helpdesk = f"system:serviceaccount:{namespace}:helpdesk"
    accounts = {
        "issuer": json.loads(kubectl("get", "--raw", "/.well-known/openid-configuration"))["issuer"],
        "grants": [{"subject": helpdesk, "access": "write", "collections": ["default"]}],
    }
    people = {"issuer": "https://login.example", "audience": "cocite", "grants": accounts["grants"]}
    values = {
        "oidc": {"issuers": [people], "clientSecret": "console", "serviceAccounts": accounts},
        "network": {"issuerEgress": [{"ports": [{"port": 443}]}]},
    }
    (tmp_path / "values.json").write_text(json.dumps(values))
    options = ("--namespace", namespace, "--values", tmp_path / "values.json")
    assert tool("helm", "install", "cocite", CHART, "--no-hooks", *options).stderr == ""
    deployments = rendered("Deployment", *options)
    assert [name for name, each in deployments.items() if "OIDC" in str(each) or "/cluster" in str(each)] == ["gateway"]
    assert [name for name, each in rendered("NetworkPolicy", *options).items() if "443" in str(each["spec"])] == [
        "gateway"
    ]
    assert set(variables(deployments["gateway"])) <= known_settings("gateway")
    first, issuer = json.loads(variables(deployments["gateway"])["COCITE_OIDC_ISSUERS"])
    assert first == people

    # What the kubelet and the cluster's DNS would provide.
    for account in ("gateway", "helpdesk", "other"):
        kubectl("create", "serviceaccount", account)
    (tmp_path / "token").write_text(kubectl("create", "token", "gateway"))
    cluster = yaml.safe_load(Path(os.environ["COCITE_TEST_KUBECONFIG"]).read_text())["clusters"][0]["cluster"]
    issuer["keys_url"] = cluster["server"] + urlsplit(issuer["keys_url"]).path
    issuer |= {"ca_file": cluster["certificate-authority"], "token_file": tmp_path / "token"}

    with cocite_local.open(tmp_path / "data", oidc_issuers=[issuer]) as client:

        def write_as(*request):
            return client.using(api_key=kubectl("create", "token", *request)).put_aliases({"Lyric Bio": "Lyric"})

        assert write_as("helpdesk", "--audience", "cocite").count == 1
        with pytest.raises(cocite.errors.Unauthenticated, match="Audience"):
            write_as("helpdesk")
        with pytest.raises(cocite.errors.PermissionDenied):
            write_as("other", "--audience", "cocite")


def test_compose_builds_real_targets_and_sets_real_settings():
    services = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]
    assert {service["restart"] for service in services.values()} == {"unless-stopped"}
    for name in SERVICES:
        assert f" AS {services[name]['build']['target']}\n" in (ROOT / "deploy/Dockerfile").read_text()
        assert set(services[name]["environment"]) <= known_settings(name)


def test_the_resolver_carries_nothing_heavy(environments):
    listing = [sys.executable, "-m", "uv", "pip", "list", "--format=json", "--python", environments["resolver"]]
    names = {each["name"] for each in json.loads(subprocess.run(listing, capture_output=True, check=True).stdout)}
    assert "cocite-resolver" in names
    assert not {name for name in names if name.startswith(("sqlalchemy", "spacy", "onnx", "google-cloud"))}
