{{- range $name, $service := omit .Values.services "worker" "extractor" "embedder" }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "cocite.metadata" (list $ $name) | nindent 2 }}
spec:
  # Headless: a gRPC client keeps its connections, so it must see every replica to balance across them.
  clusterIP: None
  selector:
    {{- include "cocite.selector" (list $ $name) | nindent 4 }}
  ports:
    - {name: grpc, port: {{ $service.port }}, appProtocol: grpc}
    {{- if eq $name "gateway" }}
    - {name: http, port: 8080}
    {{- end }}
{{- end }}
