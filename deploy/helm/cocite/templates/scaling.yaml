{{- range $name, $service := .Values.services }}
{{- $this := list $ $name }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  {{- include "cocite.metadata" $this | nindent 2 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ include "cocite.name" $this }}}
  minReplicas: {{ $service.replicas.min }}
  maxReplicas: {{ $service.replicas.max }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ $.Values.autoscaling.targetCpuPercent }}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "cocite.metadata" $this | nindent 2 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      {{- include "cocite.selector" $this | nindent 6 }}
{{- end }}
