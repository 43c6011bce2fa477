# Vertex AI Search and Gemini, on GKE with Workload Identity. Copy this file and put in your project.
settings:
  COCITE_LLM: gemini
  COCITE_PROJECT_ID: my-project
  COCITE_VERTEX_LOCATION: global
  COCITE_SEARCH_BACKEND: vertex
  COCITE_DISCOVERY_SERVING_CONFIG: projects/my-project/locations/global/collections/default_collection/dataStores/cocite/servingConfigs/default_search

modelAccount:
  annotations:
    iam.gke.io/gcp-service-account: cocite@my-project.iam.gserviceaccount.com

network:
  modelEgress:
    # Google's APIs. With Private Google Access, narrow this to its range.
    - to:
        - ipBlock: {cidr: 0.0.0.0/0, except: [10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16]}
      ports: [{port: 443}]
    # GKE's metadata server, which hands out the identity: without Dataplane V2, then with it.
    - to: [{ipBlock: {cidr: 169.254.169.252/32}}]
      ports: [{port: 988}, {port: 987}]
    - to: [{ipBlock: {cidr: 169.254.169.254/32}}]
      ports: [{port: 80}, {port: 8080}]
