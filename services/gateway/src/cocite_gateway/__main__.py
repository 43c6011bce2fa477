from cocite_gateway.app import build
from cocite_gateway.settings import GatewaySettings
from cocite_runtime import process

if __name__ == "__main__":
    process.main(GatewaySettings, build)
